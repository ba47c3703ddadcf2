#include "worker/model_execution.h"

#include "base/files.h"
#include "worker/execution.h"
#include "worker/loaded_model.h"

namespace tilescope {
namespace {

/// The request's models and jobs, on the device.
class ModelExecution {
 public:
  ModelExecution(const ModelRequest& request, Device& device)
      : request_(request), device_(device) {}

  Status load(ModelReply& reply) {
    for (const UserFile& file : request_.models) {
      const auto start = std::chrono::steady_clock::now();
      models_.push_back(TS_TRY(LoadedModel::load(device_, file.path)));
      const std::chrono::duration<double, std::micro> taken =
          std::chrono::steady_clock::now() - start;
      if (device_.info().measures_time != 0) reply.loadUs.push_back(taken.count());
    }
    for (const ModelJob& job : request_.jobs)
      jobs_.push_back(TS_TRY(models_[job.model].prepare(job.inputs)));
    return {};
  }

  Status collectOutputs(ModelReply& reply) {
    for (size_t i = 0; i < jobs_.size(); ++i) {
      TS_TRY(modelOf(i).run(jobs_[i]));
      reply.outputs.push_back(TS_TRY(modelOf(i).readOutputs(jobs_[i])));
    }
    return {};
  }

  Status runEach(int times) {
    for (size_t i = 0; i < jobs_.size() * times; ++i)
      TS_TRY(modelOf(i / times).run(jobs_[i / times]));
    return {};
  }

  Status collectTimes(ModelReply& reply) {
    TS_TRY(runEach(kWarmUpRuns));
    std::vector<std::vector<double>> samples(jobs_.size());
    const auto runRound = [&]() -> Status {
      // Each round starts with another job, so that none always follows the same one.
      const size_t first = samples.back().size();
      for (size_t step = 0; step < jobs_.size(); ++step) {
        const size_t i = (first + step) % jobs_.size();
        samples[i].push_back(TS_TRY(modelOf(i).run(jobs_[i])));
      }
      return {};
    };
    if (device_.info().measures_time == 0) return runRound();
    reply.outcome.stopReason = TS_TRY(sampleInTurn(request_.sampling, samples, runRound));
    reply.samplesUs = std::move(samples);
    return {};
  }

 private:
  const LoadedModel& modelOf(size_t job) const { return models_[request_.jobs[job].model]; }

  const ModelRequest& request_;
  Device& device_;
  std::vector<LoadedModel> models_;
  std::vector<LoadedModel::Job> jobs_;
};

Status collectProfile(const ModelRequest& request, Device& device, ModelReply& reply) {
  if (device.extensions().profile == nullptr)
    return fail(Errc::Unsupported, "this device takes no profiles");
  const auto folder = TS_TRY(ScratchFolder::make());
  const auto take = [&](TsProfileStep step) {
    return device.check(device.extensions().profile(device.handle(), step, folder->path().c_str()));
  };
  const auto runProfiled = [&]() -> Status {
    ModelExecution execution(request, device);
    TS_TRY(execution.load(reply));
    TS_TRY(execution.runEach(kWarmUpRuns));
    TS_TRY(take(TS_PROFILE_START));
    TS_TRY(execution.runEach(kProfiledRuns));
    return take(TS_PROFILE_STOP);
  };
  TS_TRY(take(TS_PROFILE_OPEN));
  TS_TRY(runProfiled());
  TS_TRY(take(TS_PROFILE_CLOSE));
  for (const auto& file : std::filesystem::recursive_directory_iterator(folder->path())) {
    if (file.path().filename().string().starts_with("op_summary"))
      reply.profile = TS_TRY(readTextFile(file));
  }
  return reply.profile.empty() ? fail(Errc::DeviceFailed, "msprof wrote no op_summary table")
                               : Status();
}

Status pursueGoal(const ModelRequest& request, Device& device, ModelReply& reply) {
  if (request.goal == ModelRequest::Goal::Profile) return collectProfile(request, device, reply);
  ModelExecution execution(request, device);
  TS_TRY(execution.load(reply));
  return request.goal == ModelRequest::Goal::Times ? execution.collectTimes(reply)
                                                   : execution.collectOutputs(reply);
}

}  // namespace

ModelReply executeModels(const ModelRequest& request, Device& device) {
  ModelReply reply{{Verdict::Ok}};
  const Status done = pursueGoal(request, device, reply);
  return done ? reply : ModelReply{outcomeOf(done.error())};
}

}  // namespace tilescope
