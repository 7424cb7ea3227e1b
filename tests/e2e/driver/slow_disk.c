// Preloaded, it holds up every wait for the disk while the file `hang` is in the working folder.
// The main thread is spared: there it is the tests' settings backend and GTK's file chooser that wait.
#include <sys/syscall.h>
#include <unistd.h>

int fsync(int file) {
    while (syscall(SYS_gettid) != getpid() && access("hang", F_OK) == 0)
        usleep(10000);
    return syscall(SYS_fsync, file);
}

int fdatasync(int file) {
    return fsync(file);
}
