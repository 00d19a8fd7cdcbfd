/*
 * Runs one command, and logs each path that its process tree touches. What that means is decided in Java.
 *
 *   observer PROGRAM ARGUMENT...   runs the program
 *   observer -c TEXT               runs the text with /bin/sh, as make's SHELL
 *   observer                       runs its parent's command line again, as the shell of a Ninja rule asks
 *   observer --test LOGS NAME KEPT PROGRAM ARGUMENT...
 *                                  runs a test, and ends as it does. The test does not get the variables that
 *                                  SUPERBUILD_WITHHELD lists, unless KEPT does too. Both have the form =A=B=
 *
 * SUPERBUILD_OBSERVED names the folder of logs, and SUPERBUILD_COMMAND the command. A log is a row of entries,
 *
 *   OPERATION KIND CHANGE-TIME ' ' PROGRAM NUL PATH NUL
 *
 * in which the kind (f, d, o for other, - for absent) and the time, in hexadecimal nanoseconds, are those of the path
 * just before the call. Access.java lists the operations.
 */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <poll.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <spawn.h>
#include <stdatomic.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <sys/xattr.h>
#include <unistd.h>

#if defined(__x86_64__)
#define OWN_ABI AUDIT_ARCH_X86_64
#elif defined(__aarch64__)
#define OWN_ABI AUDIT_ARCH_AARCH64
#else
#error "The observer knows the system calls of x86-64 and AArch64 only."
#endif

/* These are newer than the headers of some supported systems. Their numbers are the same on every processor. */
enum { IO_URING_SETUP = 425, MOVE_MOUNT = 429, OPENAT2 = 437, FACCESSAT2 = 439, FCHMODAT2 = 452, X32_CALLS = 0x40000000 };
enum { WAIT_KILLABLE_RECV = 1 << 5, SYNC_WAKE_UP = 1 };
#define SET_FLAGS SECCOMP_IOW(4, __u64)

/* ---- The log ---- */

static FILE *log_file;
static uint64_t *seen;
static size_t seen_slots, seen_count;

static uint64_t hash(uint64_t value, const char *text) {
  do {
    value = (value ^ (unsigned char)*text) * 0x100000001b3;
    value ^= value >> 29;
  } while (*text++);
  return value;
}

static int insert(uint64_t *slots, size_t count, uint64_t key) {
  size_t at = (key >> 1) % count;
  while (slots[at] && slots[at] != key) at = (at + 1) % count;
  int is_new = !slots[at];
  slots[at] = key;
  return is_new;
}

static int is_first_sight(uint64_t key) {
  if (2 * seen_count >= seen_slots) {
    size_t count = 4 * seen_slots + 1021;
    uint64_t *larger = calloc(count, sizeof *larger);
    if (!larger) return 1;
    for (size_t i = 0; i < seen_slots; i++)
      if (seen[i]) insert(larger, count, seen[i]);
    free(seen);
    seen = larger;
    seen_slots = count;
  }
  int is_new = insert(seen, seen_slots, key | 1);
  seen_count += is_new;
  return is_new;
}

static void write_entry(char operation, char kind, uint64_t number, const char *program, const char *path) {
  fprintf(log_file, "%c%c%llx %s%c%s%c", operation, kind, (unsigned long long)number, program, 0, path, 0);
  /* What a killed command has written must be known, so that it can be removed. */
  if (!strchr("rRpxlk", operation)) fflush(log_file);
}

/* An observed program does not get what its mode or its capabilities promise. */
static int gains_privileges(const char *path, const struct stat *status) {
  return geteuid() && (status->st_mode & (S_ISUID | S_ISGID) || getxattr(path, "security.capability", NULL, 0) > 0);
}

/* Returns the kind of the path, or 0 if the entry is not new. */
static char log_path(char operation, const char *program, const char *path) {
  if (!is_first_sight(hash(hash(operation, program), path))) return 0;
  struct stat status;
  int absent = strchr("nm", operation) ? lstat(path, &status) : stat(path, &status);
  char kind = absent ? '-' : S_ISREG(status.st_mode) ? 'f' : S_ISDIR(status.st_mode) ? 'd' : 'o';
  write_entry(operation, kind, absent ? 0 : status.st_ctim.tv_sec * 1000000000ULL + status.st_ctim.tv_nsec, program, path);
  if (operation == 'x' && kind == 'f' && gains_privileges(path, &status)) write_entry('P', kind, 0, program, path);
  return kind;
}

static void log_blind_spot(const char *program, const char *what) {
  if (is_first_sight(hash('B', what))) write_entry('B', '-', 0, program, what);
}

/* ---- The observed processes ---- */

typedef struct {
  pid_t thread;
  char program[64];
} Process;

static Process processes[256];
static int made_links;
static volatile pid_t child;

static ssize_t read_proc_link(pid_t thread, const char *name, int number, char *out) {
  char link[64];
  snprintf(link, sizeof link, number < 0 ? "/proc/%d/%s" : "/proc/%d/%s/%d", thread, name, number);
  ssize_t length = readlink(link, out, PATH_MAX - 1);
  out[length < 0 ? 0 : length] = 0;
  return length;
}

static Process *process_of(pid_t thread) {
  Process *process = &processes[thread % 256];
  if (process->thread != thread) {
    char path[PATH_MAX];
    read_proc_link(thread, "exe", -1, path);
    const char *slash = strrchr(path, '/');
    snprintf(process->program, sizeof process->program, "%.63s", slash ? slash + 1 : "");
    process->thread = thread;
  }
  return process;
}

/* A bad pointer and a process that is gone are no blind spots, since the call will do nothing. */
static int read_memory(const Process *process, uint64_t address, void *out, size_t length) {
  struct iovec here = {out, length}, there = {(void *)address, length};
  ssize_t count = process_vm_readv(process->thread, &here, 1, &there, 1, 0);
  if (count < 0 && errno != EFAULT && errno != ESRCH) log_blind_spot(process->program, "keeps its memory private");
  return count == (ssize_t)length;
}

static int read_text(const Process *process, uint64_t address, char *out) {
  for (size_t done = 0, length; address && done < PATH_MAX; done += length) {
    /* In pieces that never cross into the next page, which may not be mapped. */
    length = 256 - (address + done) % 256;
    if (!read_memory(process, address + done, out + done, length)) return 0;
    if (memchr(out + done, 0, length)) return 1;
  }
  return 0;
}

/* The kernel opens a script's interpreter without a system call. */
static void log_interpreter(const char *program, const char *script) {
  char line[256] = "";
  int file = open(script, O_RDONLY | O_CLOEXEC);
  if (file < 0) return;
  int is_script = read(file, line, sizeof line - 1) > 2 && line[0] == '#' && line[1] == '!';
  close(file);
  char *rest, *interpreter = is_script ? strtok_r(line + 2, " \t\n", &rest) : NULL;
  if (interpreter && *interpreter == '/' && log_path('x', program, interpreter) == 'f') log_interpreter(program, interpreter);
}

static void log_name(const Process *process, char operation, int folder, const char *name) {
  char path[2 * PATH_MAX + 512] = "", real[PATH_MAX];
  if (*name != '/') {
    if (read_proc_link(process->thread, folder == AT_FDCWD ? "cwd" : "fd", folder == AT_FDCWD ? -1 : folder, path) < 0 &&
        errno != ENOENT)
      log_blind_spot(process->program, "keeps its folders private");
    if (*path != '/') return;
    if (*name) strcat(path, "/");
  }
  strcat(path, name);
  char kind = log_path(operation, process->program, path);
  if (kind == 'f' && operation == 'x') log_interpreter(process->program, path);
  /* A link that the command, or another test, has made may be gone by the time that the log is read. */
  if (made_links && kind != '-' && strchr("rRxl", operation) && strncmp(path, "/proc/", 6) && strncmp(path, "/dev/", 5) &&
      realpath(path, real) && strcmp(path, real))
    log_path(operation, process->program, real);
}

static void log_argument(const Process *process, char operation, int folder, uint64_t address) {
  char name[PATH_MAX + 256];
  if (read_text(process, address, name) && (*name || operation == 'x')) log_name(process, operation, folder, name);
}

static char operation_of_open(const Process *process, uint64_t flags) {
  if (flags & (O_PATH | O_DIRECTORY)) return 'p';
  if (flags & O_TRUNC || (flags & O_CREAT && flags & O_EXCL)) return 'w';
  if ((flags & O_ACCMODE) == O_RDWR || ((flags & O_ACCMODE) == O_RDONLY && flags & O_CREAT)) return 'u';
  if ((flags & O_ACCMODE) == O_RDONLY) return process->thread == child ? 'R' : 'r';
  return flags & O_APPEND ? 'a' : 't';
}

static void log_socket(const Process *process, char operation, uint64_t address, size_t length) {
  struct {
    struct sockaddr_un socket;
    char end;
  } copy = {{0}, 0};
  if (!read_memory(process, address, &copy, length < sizeof copy.socket ? length : sizeof copy.socket)) return;
  char *name = copy.socket.sun_path;
  if (copy.socket.sun_family == AF_UNIX && *name) {
    log_name(process, operation, AT_FDCWD, name);
  } else if (copy.socket.sun_family == AF_UNIX) {
    *name = '@';
    write_entry(operation, 'o', 0, process->program, name);
  } else if (operation == 'C' && (copy.socket.sun_family == AF_INET || copy.socket.sun_family == AF_INET6)) {
    log_name(process, 'N', AT_FDCWD, "");
  }
}

/*
 * A call that waits for the observer can be interrupted by a signal, which a plain stat() or open() never is. These
 * shells catch SIGCHLD without asking for calls to be restarted, and would take the interruption for a missing file.
 */
static void restart_calls_after_sigchld(const Process *process, uint64_t action) {
  unsigned long flags;
  struct iovec here = {&flags, sizeof flags}, there = {(void *)(action + sizeof(void *)), sizeof flags};
  if (action && (!strcmp(process->program, "dash") || !strcmp(process->program, "busybox")) &&
      read_memory(process, (uint64_t)there.iov_base, &flags, sizeof flags)) {
    flags |= SA_RESTART;
    process_vm_writev(process->thread, &here, 1, &there, 1, 0);
  }
}

/* ---- The system calls ---- */

/* The places of a call's arguments. HERE stands for a folder that the call does not take: the working folder. */
enum { HERE = -1, SPECIAL = '?', OPEN = 'o' };

static const struct Call {
  int number;
  char operation;
  signed char folder, path;
  char second_operation;
  signed char second_folder, second_path;
} calls[] = {
    {SYS_newfstatat, 'p', 0, 1, 0, 0, 0},    {SYS_openat, OPEN, 0, 1, 0, 0, 0},
    {SYS_statx, 'p', 0, 1, 0, 0, 0},         {SYS_faccessat, 'p', 0, 1, 0, 0, 0},
    {FACCESSAT2, 'p', 0, 1, 0, 0, 0},        {SYS_readlinkat, 'p', 0, 1, 0, 0, 0},
    {SYS_chdir, 'p', HERE, 0, 0, 0, 0},      {SYS_execve, 'x', HERE, 0, 0, 0, 0},
    {SYS_execveat, 'x', 0, 1, 0, 0, 0},      {SYS_mkdirat, 'd', 0, 1, 0, 0, 0},
    {SYS_mknodat, 'n', 0, 1, 0, 0, 0},       {SYS_unlinkat, 'n', 0, 1, 0, 0, 0},
    {SYS_symlinkat, 'n', 1, 2, 0, 0, 0},     {SYS_linkat, 'k', 0, 1, 'n', 2, 3},
    {SYS_renameat, 'n', 0, 1, 'm', 2, 3},    {SYS_renameat2, 'n', 0, 1, 'm', 2, 3},
    {SYS_truncate, 'u', HERE, 0, 0, 0, 0},   {SYS_fchmodat, 't', 0, 1, 0, 0, 0},
    {FCHMODAT2, 't', 0, 1, 0, 0, 0},         {SYS_utimensat, 't', 0, 1, 0, 0, 0},
#ifdef SYS_open
    {SYS_open, OPEN, HERE, 0, 0, 0, 0},      {SYS_creat, 'w', HERE, 0, 0, 0, 0},
    {SYS_stat, 'p', HERE, 0, 0, 0, 0},       {SYS_lstat, 'p', HERE, 0, 0, 0, 0},
    {SYS_access, 'p', HERE, 0, 0, 0, 0},     {SYS_readlink, 'p', HERE, 0, 0, 0, 0},
    {SYS_mkdir, 'd', HERE, 0, 0, 0, 0},      {SYS_rmdir, 'n', HERE, 0, 0, 0, 0},
    {SYS_mknod, 'n', HERE, 0, 0, 0, 0},      {SYS_unlink, 'n', HERE, 0, 0, 0, 0},
    {SYS_symlink, 'n', HERE, 1, 0, 0, 0},    {SYS_link, 'k', HERE, 0, 'n', HERE, 1},
    {SYS_rename, 'n', HERE, 0, 'm', HERE, 1}, {SYS_chmod, 't', HERE, 0, 0, 0, 0},
    {SYS_getdents, 'l', 0, 0, 0, 0, 0},
#endif
    {SYS_getdents64, 'l', 0, 0, 0, 0, 0},    {OPENAT2, OPEN, 0, 1, 0, 0, 0},
    {SYS_connect, SPECIAL, 0, 0, 0, 0, 0},   {SYS_bind, SPECIAL, 0, 0, 0, 0, 0},
    {SYS_sendto, SPECIAL, 0, 0, 0, 0, 0},    {SYS_rt_sigaction, SPECIAL, 0, 0, 0, 0, 0},
    {IO_URING_SETUP, SPECIAL, 0, 0, 0, 0, 0}, {SYS_chroot, SPECIAL, 0, 0, 0, 0, 0},
    {SYS_mount, SPECIAL, 0, 0, 0, 0, 0},     {MOVE_MOUNT, SPECIAL, 0, 0, 0, 0, 0},
    {SYS_setns, SPECIAL, 0, 0, 0, 0, 0},
};
enum { CALLS = sizeof calls / sizeof *calls };

#ifndef SYS_open
#define SYS_readlink SYS_readlinkat
#define SYS_symlink SYS_symlinkat
#endif

static void log_special_call(const Process *process, int number, const __u64 *arguments) {
  switch (number) {
    case SYS_connect: log_socket(process, 'C', arguments[1], arguments[2]); break;
    case SYS_bind: log_socket(process, 'n', arguments[1], arguments[2]); break;
    case SYS_sendto: log_socket(process, 'C', arguments[4], arguments[5]); break;
    case SYS_rt_sigaction: restart_calls_after_sigchld(process, arguments[1]); break;
    case IO_URING_SETUP: log_blind_spot(process->program, "uses io_uring"); break;
    default: log_blind_spot(process->program, "changes what paths mean, as a container does");
  }
}

/* A compiler asks about each folder above each header, and then opens the header anyway. */
static int reads_link(int number) { return number == SYS_readlink || number == SYS_readlinkat; }

static void log_call(const struct seccomp_notif *request) {
  Process *process = process_of(request->pid);
  if (request->data.arch == OWN_ABI && reads_link(request->data.nr) && !strncmp(process->program, "cc1", 3)) return;
  const __u64 *arguments = request->data.args;
  const struct Call *call = calls;
  while (call < calls + CALLS && call->number != request->data.nr) call++;
  if (request->data.arch != OWN_ABI || call == calls + CALLS) {
    log_blind_spot(process->program, "is built for another ABI");
    return;
  }
  int folder = call->folder == HERE ? AT_FDCWD : (int)arguments[call->folder];
  if (call->operation == SPECIAL) {
    log_special_call(process, call->number, arguments);
  } else if (call->operation == 'l') {
    log_name(process, 'l', folder, "");
  } else if (call->operation == OPEN) {
    uint64_t flags = arguments[call->path + 1];
    if (call->number != OPENAT2 || read_memory(process, flags, &flags, sizeof flags))
      log_argument(process, operation_of_open(process, flags), folder, arguments[call->path]);
  } else {
    log_argument(process, call->operation, folder, arguments[call->path]);
  }
  if (call->second_operation)
    log_argument(process, call->second_operation,
                 call->second_folder == HERE ? AT_FDCWD : (int)arguments[call->second_folder], arguments[call->second_path]);
  made_links |= call->number == SYS_symlink || call->number == SYS_symlinkat;
  if (call->operation == 'x') process->thread = 0;
}

/* Returns the descriptor through which the calls of this thread and its children arrive, or -1. */
static int install_filter(int is_compile) {
  struct sock_filter code[16 + 5 * CALLS], *next = code;
#define LOAD(field) *next++ = (struct sock_filter)BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, field))
#define RETURN(action) *next++ = (struct sock_filter)BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_##action)
#define JUMP(test, value, yes, no) *next++ = (struct sock_filter)BPF_JUMP(BPF_JMP | BPF_##test | BPF_K, value, yes, no)
#define STOP_AT(number, argument, test, value, if_so, otherwise) \
  JUMP(JEQ, number, 0, 4), LOAD(args[argument]), JUMP(test, value, 0, 1), RETURN(if_so), RETURN(otherwise)
  LOAD(arch), JUMP(JEQ, OWN_ABI, 1, 0), RETURN(USER_NOTIF);
  LOAD(nr), JUMP(JGE, X32_CALLS, 0, 1), RETURN(USER_NOTIF);
  /* fstat() names no path, and nor does a write to a connected socket. */
  STOP_AT(SYS_newfstatat, 3, JSET, AT_EMPTY_PATH, ALLOW, USER_NOTIF);
  STOP_AT(SYS_statx, 2, JSET, AT_EMPTY_PATH, ALLOW, USER_NOTIF);
  STOP_AT(SYS_sendto, 5, JEQ, 0, ALLOW, USER_NOTIF);
  STOP_AT(SYS_rt_sigaction, 0, JEQ, SIGCHLD, USER_NOTIF, ALLOW);
  for (const struct Call *call = calls; call < calls + CALLS; call++)
    if (!is_compile || !reads_link(call->number)) JUMP(JEQ, call->number, 0, 1), RETURN(USER_NOTIF);
  RETURN(ALLOW);

  struct sock_fprog filter = {next - code, code};
  /* Without the second flag, older kernels would turn off speculation, and slow every compiler down. */
  unsigned flags = SECCOMP_FILTER_FLAG_NEW_LISTENER | SECCOMP_FILTER_FLAG_SPEC_ALLOW;
  if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0)) return -1;
  int listener = syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags | WAIT_KILLABLE_RECV, &filter);
  return listener >= 0 ? listener : syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags, &filter);
}

/* ---- Running the command ---- */

static char **command;
static int is_compile, is_test, listener = -1, exit_code, fatal_signal, has_survivors;
static atomic_int has_ended;
static sem_t is_filtered;

static int run_command(void) {
  pid_t started, ended;
  int status = 0, failure = posix_spawnp(&started, command[0], NULL, NULL, command, environ);
  if (failure == ENOEXEC && is_test) { /* A script without a first line, which ctest would give to the shell. */
    *--command = "/bin/sh";
    return run_command();
  }
  if (failure) {
    dprintf(STDERR_FILENO, "%s: %s\n", command[0], strerror(failure));
    fatal_signal = SIGABRT; /* An exit code would satisfy WILL_FAIL. */
    return 127;
  }
  child = started;
  while ((ended = wait(&status)) != started)
    if (ended < 0 && errno != EINTR) return 127;
  child = 0;
  fatal_signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
  while ((ended = waitpid(-1, NULL, WNOHANG)) > 0) {}
  has_survivors = ended == 0;
  return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

/* A filter belongs to one thread. This one takes it and starts the command, while the main thread answers. */
static void *run_filtered(void *unused) {
  listener = install_filter(is_compile);
  sem_post(&is_filtered);
  exit_code = run_command();
  has_ended = 1;
  syscall(SYS_faccessat, AT_FDCWD, NULL, F_OK); /* Wakes the main thread. */
  return unused;
}

/* Lets one call go on, and returns whether it was the last one of run_filtered. */
static int answer(int logging) {
  struct seccomp_notif request;
  memset(&request, 0, sizeof request);
  if (ioctl(listener, SECCOMP_IOCTL_NOTIF_RECV, &request)) return 0;
  int is_last = has_ended && request.data.nr == SYS_faccessat && !request.data.args[1];
  /* Calls are numbered, so a gap is one that was withdrawn while it waited. */
  static uint64_t next_id;
  if (logging && is_test && next_id && request.id != next_id && is_first_sight('I')) write_entry('I', '-', 0, "", "");
  next_id = request.id + 1;
  if (logging && !is_last) log_call(&request);
  struct seccomp_notif_resp response = {request.id, 0, 0, SECCOMP_USER_NOTIF_FLAG_CONTINUE};
  /* A kernel before 5.5 cannot let a call go on, and would leave it waiting for ever. */
  if (ioctl(listener, SECCOMP_IOCTL_NOTIF_SEND, &response) && errno == EINVAL) _exit(127);
  return is_last;
}

/* Without a listener, every call of a daemon that the command has left behind would fail. */
static void serve_survivors(void) {
  if (fork() != 0) return;
  setsid();
  for (int descriptor = 0; descriptor < 1024; descriptor++)
    if (descriptor != listener) close(descriptor);
  struct pollfd calls_waiting = {listener, POLLIN, 0};
  while (poll(&calls_waiting, 1, -1) < 0 || calls_waiting.revents & POLLIN) answer(0);
  _exit(0);
}

static char **command_of_parent(void) {
  static char *words[4];
  char path[64];
  snprintf(path, sizeof path, "/proc/%d/cmdline", getppid());
  FILE *file = fopen(path, "re");
  for (int i = 0; i < 3; i++) {
    size_t room = 0;
    if (!file || getdelim(&words[i], &room, 0, file) < 0) exit(127);
  }
  fclose(file);
  return words;
}

static int open_log(const char *folder, const char *name) {
  char path[PATH_MAX];
  snprintf(path, sizeof path, "%s/%016llx", folder, (unsigned long long)hash(1, name));
  int file = open(path, O_WRONLY | O_CREAT | O_APPEND | O_NOFOLLOW | O_CLOEXEC, 0666);
  return file >= 0 && (log_file = fdopen(file, "a")) && !setvbuf(log_file, NULL, _IOFBF, 1 << 16);
}

/* A build command gets the same signal, and needs answers until it has ended. ctest signals its own child alone. */
static void outlive(int signal_number) {
  if (is_test && child) kill(child, signal_number);
}

static void withhold_variables(const char *kept) {
  const char *list = getenv("SUPERBUILD_WITHHELD");
  for (char *names = strdup(list ? list : ""), *end; names && *names && (end = strchr(names + 1, '=')); names = end) {
    int is_kept = memmem(kept, strlen(kept), names, end + 1 - names) != NULL;
    *end = 0;
    if (!is_kept) unsetenv(names + 1);
    *end = '=';
  }
  unsetenv("SUPERBUILD_WITHHELD"), unsetenv("SUPERBUILD_TESTS");
}

/* ctest tells a crash from an exit code. */
static int end_like_command(void) {
  if (is_test && fatal_signal) {
    fflush(NULL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    prctl(PR_SET_DUMPABLE, 0, 0, 0, 0);
    signal(fatal_signal, SIG_DFL);
    raise(fatal_signal);
  }
  return exit_code;
}

int main(int count, char **arguments) {
  const char *folder = getenv("SUPERBUILD_OBSERVED"), *name = getenv("SUPERBUILD_COMMAND");
  if (count > 5 && !strcmp(arguments[1], "--test")) {
    is_test = made_links = 1;
    folder = arguments[2], name = arguments[3], command = arguments + 5;
    withhold_variables(arguments[4]);
  } else if (count > 1 && !strcmp(arguments[1], "-c")) {
    arguments[0] = "/bin/sh", command = arguments;
  } else {
    command = count == 1 ? command_of_parent() : arguments + 1;
  }
  int has_log = folder && name && open_log(folder, name);
  if (has_log) {
    is_compile = strlen(name) > 2 && !strcmp(name + strlen(name) - 2, ".o");
    write_entry('S', '-', 0, "", name);
  }
  unsetenv("SUPERBUILD_OBSERVED"), unsetenv("SUPERBUILD_COMMAND"), unsetenv("SUPERBUILD_OBSERVER");
  if (!has_log) return exit_code = run_command(), end_like_command();

  signal(SIGINT, outlive), signal(SIGTERM, outlive), signal(SIGHUP, outlive);
  if (is_test) signal(SIGQUIT, outlive), signal(SIGUSR1, outlive), signal(SIGUSR2, outlive);
  prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0);
  pthread_t thread;
  int has_thread = !sem_init(&is_filtered, 0, 0) && !pthread_create(&thread, NULL, run_filtered, NULL);
  while (has_thread && sem_wait(&is_filtered)) {}
  if (listener < 0) {
    log_blind_spot("the system", "refuses the observer's filter");
  } else {
    ioctl(listener, SET_FLAGS, SYNC_WAKE_UP);
    while (!answer(1)) {}
  }
  if (has_thread) pthread_join(thread, NULL);
  else exit_code = run_command();
  if (has_survivors && is_test) log_blind_spot("the test", "leaves a process running");
  if (!ferror(log_file)) write_entry('E', '-', exit_code, "", "");
  if (has_survivors && listener >= 0) serve_survivors();
  return end_like_command();
}
