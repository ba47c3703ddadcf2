#!/bin/bash
# Replays a session in parts, one for each task of a job array:
#
#   sbatch --wait --array=0-7 replay-array.sbatch SESSION FOLDER [more flags for replay]
#   tilescope db merge FOLDER/shard-*.db
#
# A task's id is its shard. To run one again, submit --array=3 with the same FOLDER, which remembers
# how many shards there are; or say so with TILESCOPE_SHARDS=8.
#
# Each task has a database of its own, since SQLite's locks are not to be trusted over NFS.
# Add your site's lines for a partition and an NPU, such as --gres=npu:1.
#SBATCH --job-name=tilescope
#SBATCH --nodes=1
#SBATCH --ntasks=1
#SBATCH --exclusive
set -eo pipefail

session=$1 folder=$2
shift 2
setup=${XDG_CONFIG_HOME:-$HOME/.config}/tilescope/worker.sh
[[ ! -r $setup ]] || source "$setup"

mkdir -p "$folder"
shard=$SLURM_ARRAY_TASK_ID
first=$SLURM_ARRAY_TASK_MIN tasks=$SLURM_ARRAY_TASK_COUNT step=${SLURM_ARRAY_TASK_STEP:-1}
last=${SLURM_ARRAY_TASK_MAX:-$((first + (tasks - 1) * step))}
is_whole=$((first <= 1 && last - first + 1 == tasks))

if [[ -n ${TILESCOPE_SHARDS:-} ]]; then
  shards=$TILESCOPE_SHARDS
elif [[ -s $folder/shards ]] && ((!is_whole || tasks < $(<"$folder/shards"))); then
  shards=$(<"$folder/shards")
elif ((is_whole)); then
  shards=$tasks
elif ((tasks > 1 && last == first + (tasks - 1) * step)); then
  # An array such as 10-13, in a new folder, is the whole job.
  shards=$tasks shard=$(((shard - first) / step))
else
  echo "Task $shard is a part of how many shards? Set TILESCOPE_SHARDS." >&2
  exit 2
fi
if ((is_whole && shards == tasks)); then
  echo "$shards" >"$folder/shards.$shard" && mv "$folder/shards.$shard" "$folder/shards"
fi
exec tilescope replay "$session" --shard "$shard/$shards" \
  --db "$folder/shard-$shard.db" --junit "$folder/shard-$shard.xml" "$@"
