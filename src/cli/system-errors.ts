const REASONS: Record<string, string> = {
  ENOENT: "it does not exist",
  EISDIR: "it is a folder",
  ENOTDIR: "part of its path is a file",
  EEXIST: "a file of that name is in the way",
  EACCES: "permission is refused",
  EPERM: "permission is refused",
  EROFS: "the disk is read-only",
  ENOSPC: "the disk is full",
  EDQUOT: "the disk quota is used up",
  ENAMETOOLONG: "its name is too long",
  EADDRINUSE: "another program is using it",
};

/** Why the system refused a file or a port, to follow a colon. An error with no code is thrown again. */
export function reasonOf(error: unknown): string {
  const { code } = error as NodeJS.ErrnoException;
  if (!code) throw error;
  return REASONS[code] ?? `the system gave the error ${code}`;
}
