import { defineConfig } from "vite";

export default defineConfig({
  // Addresses are relative, so the page works in any folder of any host.
  base: "./",
  // The editor is needed at once, so splitting it off would gain nothing.
  build: { chunkSizeWarningLimit: 600 },
  server: { fs: { allow: [".."] } },
});
