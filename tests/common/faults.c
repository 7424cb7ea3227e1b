/* Preloaded into a child process, to make its file system misbehave as the environment says:
 *
 *   SAPER_TEST_NO_MAPPING   shared mappings of files fail
 *   SAPER_TEST_NO_OWNERS    no file's owner can be set, as on a gvfs mount
 *   SAPER_TEST_KILL_AT=N    the process is killed just before its Nth sync or rename
 *   SAPER_TEST_TRACE        each sync is reported on standard error, with its path
 */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#define REAL(function) ((__typeof__(&function))dlsym(RTLD_NEXT, #function))

static int refuses(int flags, int file) {
    if (file < 0 || !(flags & MAP_SHARED) || !getenv("SAPER_TEST_NO_MAPPING")) return 0;
    errno = ENODEV;
    return 1;
}

void *mmap(void *at, size_t size, int access, int flags, int file, off_t offset) {
    return refuses(flags, file) ? MAP_FAILED : REAL(mmap)(at, size, access, flags, file, offset);
}

void *mmap64(void *at, size_t size, int access, int flags, int file, off64_t offset) {
    return refuses(flags, file) ? MAP_FAILED : REAL(mmap64)(at, size, access, flags, file, offset);
}

static void step(void) {
    static int steps;
    const char *last = getenv("SAPER_TEST_KILL_AT");
    if (last && ++steps == atoi(last)) kill(getpid(), SIGKILL);
}

static void trace(int file) {
    char link[64], path[PATH_MAX] = "";
    snprintf(link, sizeof link, "/proc/self/fd/%d", file);
    if (getenv("SAPER_TEST_TRACE") && readlink(link, path, sizeof path - 1) > 0)
        fprintf(stderr, "synced %s\n", path);
}

int fsync(int file) {
    step();
    trace(file);
    return REAL(fsync)(file);
}

int fdatasync(int file) {
    step();
    trace(file);
    return REAL(fdatasync)(file);
}

int rename(const char *from, const char *to) {
    step();
    return REAL(rename)(from, to);
}

int fchown(int file, uid_t owner, gid_t group) {
    if (!getenv("SAPER_TEST_NO_OWNERS")) return REAL(fchown)(file, owner, group);
    errno = ENOSYS;
    return -1;
}
