#!/bin/bash
# Replays a session in parts, one for each task of a job array:
#
#   sbatch --wait --array=0-7 replay-array.sbatch SESSION FOLDER [more flags for replay]
#   tilescope db merge FOLDER/shard-*.db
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

shard=$(((SLURM_ARRAY_TASK_ID - SLURM_ARRAY_TASK_MIN) / ${SLURM_ARRAY_TASK_STEP:-1}))
mkdir -p "$folder"
exec tilescope replay "$session" --shard "$shard/$SLURM_ARRAY_TASK_COUNT" \
  --db "$folder/shard-$shard.db" --junit "$folder/shard-$shard.xml" "$@"
