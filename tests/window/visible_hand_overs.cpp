// Qt is not built with ThreadSanitizer, which therefore cannot see the locks of its queues, and
// takes all that one thread hands to another for a race. These stand in front of Qt 6.4's functions
// and tell it of each hand-over, so that what it still reports is shared without one.

#ifdef __SANITIZE_THREAD__

#include <dlfcn.h>
#include <sanitizer/tsan_interface.h>

#include <QThreadPool>

namespace {

class PoolTask final : public QRunnable {
 public:
  PoolTask(QThreadPool* pool, std::function<void()> work) : pool_(pool), work_(std::move(work)) {
    __tsan_release(this);
  }

  void run() override {
    __tsan_acquire(this);
    if (pool_->maxThreadCount() == 1) __tsan_acquire(pool_);
    std::exchange(work_, {})();
    __tsan_release(pool_);
  }

 private:
  QThreadPool* pool_;
  std::function<void()> work_;
};

class QueuedCall final : public QtPrivate::QSlotObjectBase {
 public:
  explicit QueuedCall(QSlotObjectBase* call) : QSlotObjectBase(&perform), call_(call) {
    __tsan_release(this);
  }

 private:
  static void perform(int operation, QSlotObjectBase* base, QObject* receiver, void** arguments,
                      bool* /*isEqual*/) {
    __tsan_acquire(base);
    auto* self = static_cast<QueuedCall*>(base);
    if (operation == Call) self->call_->call(receiver, arguments);
    if (operation != Destroy) return;
    self->call_->destroyIfLastRef();
    delete self;
  }

  QSlotObjectBase* call_;
};

template <typename Function>
Function* findInQt(const char* symbol) {
  return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, symbol));
}

}  // namespace

void QThreadPool::start(std::function<void()> work, int priority) {
  start(new PoolTask(this, std::move(work)), priority);
}

bool QThreadPool::waitForDone(int milliseconds) {
  const auto wait = findInQt<bool(QThreadPool*, int)>("_ZN11QThreadPool11waitForDoneEi");
  const bool isDone = wait(this, milliseconds);
  __tsan_acquire(this);
  return isDone;
}

bool QMetaObject::invokeMethodImpl(QObject* receiver, QtPrivate::QSlotObjectBase* call,
                                   Qt::ConnectionType type, void* result) {
  const auto invoke = findInQt<bool(QObject*, QtPrivate::QSlotObjectBase*, int, void*)>(
      "_ZN11QMetaObject16invokeMethodImplEP7QObjectPN9QtPrivate15QSlotObjectBaseEN2Qt14Connection"
      "TypeEPv");
  return invoke(receiver, new QueuedCall(call), type, result);
}

#endif
