import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["{bot,commands,jobs,core,test}/**/*.test.ts"],
    testTimeout: 60_000,
    hookTimeout: 60_000,
    expect: { poll: { timeout: 20_000, interval: 25 } },
  },
});
