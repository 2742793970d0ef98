// Debian's Qt is not built with the thread sanitizer, which therefore cannot see that Qt's thread pool and futures
// order what they hand over. These wrappers tell it of those two moments alone: races during the work are still found.
#ifdef __SANITIZE_THREAD__

#include <sanitizer/tsan_interface.h>

namespace {

char started;
char ended;

} // namespace

// The linker puts `__wrap_NAME` in the place of each mangled NAME below. Arguments pass through in their registers.
#define WRAP(Result, name, before, after)                                                                              \
    extern "C" Result __real_##name(void*, void*, void*);                                                              \
    extern "C" Result __wrap_##name(void* self, void* first, void* second)                                             \
    {                                                                                                                  \
        before;                                                                                                        \
        const Result result = __real_##name(self, first, second);                                                      \
        after;                                                                                                         \
        return result;                                                                                                 \
    }

WRAP(long, _ZN11QThreadPool5startEP9QRunnablei, __tsan_release(&started), )
WRAP(bool, _ZNK20QFutureInterfaceBase10isCanceledEv, , __tsan_acquire(&started))
WRAP(long, _ZN20QFutureInterfaceBase14reportFinishedEv, __tsan_release(&ended), )
WRAP(long, _ZN20QFutureInterfaceBase13waitForResultEi, , __tsan_acquire(&ended))
WRAP(long, _ZN20QFutureInterfaceBase15waitForFinishedEv, , __tsan_acquire(&ended))
WRAP(bool, _ZNK20QFutureInterfaceBase6derefTEv, __tsan_release(&ended), __tsan_acquire(&ended))

#endif
