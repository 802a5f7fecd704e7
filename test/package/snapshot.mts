import { execFileSync } from "node:child_process";
import { cpSync, existsSync } from "node:fs";
import path from "node:path";
import { ROOT } from "../../scripts/lib/project.mjs";

/** A repository of the files as they are now, committed or not, without the ignored ones such as dist/. */
export function snapshot(scratch: string): string {
  const repository = path.join(scratch, "repository");
  const listing = execFileSync("git", ["ls-files", "-z", "--cached", "--others", "--exclude-standard"], { cwd: ROOT });
  for (const file of listing.toString().split("\0")) {
    if (file && existsSync(path.join(ROOT, file))) cpSync(path.join(ROOT, file), path.join(repository, file));
  }
  const identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"];
  for (const args of [["init"], ["add", "."], ["commit", "--no-verify", "--message=Snapshot"]]) {
    execFileSync("git", [...identity, ...args], { cwd: repository, stdio: "pipe" });
  }
  return repository;
}
