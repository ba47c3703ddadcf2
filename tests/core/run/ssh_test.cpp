// Remote devices, through a real sshd that the test starts on loopback.

#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <csignal>
#include <thread>

#include "api/services.h"
#include "base/files.h"
#include "base/text.h"
#include "kernels/operators.h"
#include "measure/trial_runner.h"
#include "measure/tuner.h"
#include "support/devices.h"
#include "support/support.h"

namespace tilescope {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

constexpr const char* kSshd = "/usr/sbin/sshd";
constexpr const char* kDevice = "ssh://server/ascend:0";

int freePort() {
  const int probe = socket(AF_INET, SOCK_STREAM, 0);
  sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  socklen_t size = sizeof address;
  EXPECT_EQ(bind(probe, reinterpret_cast<sockaddr*>(&address), size), 0);
  getsockname(probe, reinterpret_cast<sockaddr*>(&address), &size);
  close(probe);
  return ntohs(address.sin_port);
}

class Ssh : public testing::Test {
 protected:
  void SetUp() override {
    if (!fs::exists(kSshd)) GTEST_SKIP() << "sshd is not installed";
    // As root, sshd insists on this folder.
    if (std::error_code notRoot; getuid() == 0) fs::create_directories("/run/sshd", notRoot);
    for (const char* key : {"host", "user"}) {
      must(runTool({"ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", folder_ / key},
                   Deadline::after(1min)));
    }
    const std::string home = folder_.path();
    const int port = freePort();
    folder_.write(
        "sshd_config",
        Message(
            "ListenAddress 127.0.0.1:{}\nHostKey {}/host\nAuthorizedKeysFile {}/user.pub\n"
            "PidFile none\nStrictModes no\nPasswordAuthentication no\nSetEnv XDG_CONFIG_HOME={}\n",
            port, home, home, home)
            .text());
    folder_.write(
        "ssh_config",
        Message(
            "Host server\nHostName 127.0.0.1\nPort {}\nIdentityFile {}/user\nIdentitiesOnly yes\n"
            "IdentityAgent none\nUserKnownHostsFile {}/known\nStrictHostKeyChecking no\n"
            "BatchMode yes\nLogLevel ERROR\n",
            port, home, home)
            .text());
    // In place of CANN's set_env.sh. It also notes which sshd serves the connection.
    fs::create_directory(folder_ / "tilescope");
    folder_.write(
        "tilescope/worker.sh",
        Message("echo Welcome\necho $PPID >{}/session\nexport PATH={}:$PATH ASCEND_HOME_PATH={} "
                "XDG_CACHE_HOME={}/../test-cache\n",
                home, programFolder().string(), fakeCannHome().string(), programFolder().string())
            .text());
    setenv("TILESCOPE_SSH", ("ssh -F " + shellWord(folder_ / "ssh_config")).c_str(), 1);
    startServer();
  }

  void TearDown() override { unsetenv("TILESCOPE_SSH"); }

  void startServer() {
    server_ = must(Subprocess::start({kSshd, "-D", "-e", "-f", folder_ / "sshd_config"},
                                     Subprocess::Errors::Keep));
    std::string log;
    for (int tries = 0; tries < 1000 && log.find("listening") == std::string::npos; ++tries) {
      std::this_thread::sleep_for(10ms);
      log += server_->takeErrors();
    }
    ASSERT_THAT(log, HasSubstr("listening"));
  }

  void killServer() {
    server_.reset();
    kill(std::stoi(contentOf(folder_ / "session")), SIGKILL);
  }

  TempFolder folder_;
  std::unique_ptr<Subprocess> server_;
  api::Services services_{builtinOperators(), {folder_ / "t.db"}};
};

TEST_F(Ssh, ADroppedConnectionLosesNoFinishedTrial) {
  EXPECT_THAT(must(services_.devices().list(addressOf("ssh://server"))),
              Contains(testing::Field(&DeviceStatus::name, kDevice)));
  const TuneSpec spec{{.workload = {"mean", {64, 300}},
                       .soc = must(services_.devices().socNameFor(addressOf(kDevice), "")),
                       .device = addressOf(kDevice)},
                      {},
                      // A guided search would open a second connection, to the emulator.
                      {.strategy = "random", .trials = 12}};
  const auto killMidway = [&](const Tuning& soFar, const Trial& /*latest*/) {
    if (soFar.screened.size() == 5) killServer();
  };
  EXPECT_THAT(errorOf(tuneWorkload(services_.runner(), spec, killMidway)),
              testing::AllOf(HasSubstr("cannot reach the worker"), HasSubstr("refused")));
  EXPECT_EQ(must(services_.runner().countTrials({.device = kDevice})), 5);

  startServer();
  const Tuning resumed = must(tuneWorkload(services_.runner(), spec)).tuning;
  EXPECT_EQ(std::ranges::count(resumed.screened, true, &ScreeningResult::isReused), 5);
  EXPECT_EQ(std::ranges::count(resumed.screened, Verdict::Ok, &ScreeningResult::verdict), 12);
  EXPECT_EQ(must(services_.runner().countTrials({.phase = "screen"})), 12);
}

TEST(DeviceAddress, NeverPassesAHostAsAnOptionOrToAShell) {
  for (const char* text : {"ssh://-oProxyCommand=x/cpu", "ssh://a;b/cpu", "ssh:///cpu",
                           "slurm://$(x)/cpu", "ftp://host/cpu"}) {
    EXPECT_THAT(errorOf(DeviceAddress::parse(text)), HasSubstr("write a remote device as")) << text;
  }
  const DeviceAddress address = must(DeviceAddress::parse("SSH://Me@npu-1:2222/Ascend:3"));
  EXPECT_EQ(address.text(), "ssh://Me@npu-1:2222/ascend:3");
  EXPECT_THAT(must(address.workerCommand({})), Contains("ssh://Me@npu-1:2222"));
}

}  // namespace
}  // namespace tilescope
