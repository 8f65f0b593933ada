import { defineConfig } from "@playwright/test";

import { executablePath } from "./chromium.js";

// In a folder, as on a shared host.
const baseURL = "http://localhost:4517/some/folder/";

export default defineConfig({
  testDir: "tests",
  fullyParallel: true,
  workers: 2,
  forbidOnly: true,
  reporter: "list",
  // These only end a test that hangs. No test depends on speed.
  timeout: 240_000,
  expect: { timeout: 120_000 },
  use: { baseURL, launchOptions: { executablePath } },
  webServer: { command: "vite preview --port 4517 --strictPort --base /some/folder/", url: baseURL },
});
