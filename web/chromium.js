// How the tests and the measurements start a browser: the one in $CHROMIUM, or else `chromium` on the PATH.

import { execSync } from "node:child_process";
import process from "node:process";

export const executablePath = process.env.CHROMIUM ?? execSync("command -v chromium", { encoding: "utf8" }).trim();
