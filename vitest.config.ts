import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["{bot,commands,jobs,core,test}/**/*.test.ts"],
    // Tests start their own Redis. Blank, not unset, so that .env cannot bring the operator's back.
    env: { REDIS_URL: "" },
    testTimeout: 60_000,
    hookTimeout: 60_000,
    expect: { poll: { timeout: 20_000, interval: 25 } },
  },
});
