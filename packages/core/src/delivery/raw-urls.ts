// The URLs at which git hosts serve one file of a repository.

/** GitHub's two forms, GitLab's, and that of Gitea and Forgejo. */
const RAW_URL =
  /^https?:\/\/(?:raw\.githubusercontent\.com(\/[^/]+\/[^/]+)|(.+?)\/(?:-\/)?raw(?:\/branch|\/tag|\/commit)?)\/((?:refs\/(?:heads|tags)\/)?[^/]+)\/([^?#]+)/i;

/** A branch with a "/" in its name is taken for a shorter one and a longer path. */
export function inRepositoryOf(rawUrl: string): { url: string; revision: string; path: string } | undefined {
  const [, onGithub, elsewhere, revision, path] = RAW_URL.exec(rawUrl) ?? [];
  if (revision === undefined || path === undefined) return undefined;
  return { url: onGithub ? `https://github.com${onGithub}` : `https://${elsewhere}`, revision, path };
}
