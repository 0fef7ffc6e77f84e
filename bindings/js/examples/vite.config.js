import { defineConfig } from "vite";

// Sightlane needs no setting of its own.
export default defineConfig({
  appType: "mpa",
  build: {
    outDir: "../../../build/js/examples",
    emptyOutDir: true,
    chunkSizeWarningLimit: 2000,
    rolldownOptions: { input: ["index.html", "phaser/index.html", "three/index.html"] },
  },
});
