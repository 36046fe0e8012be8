import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

/** What starts other programs, kills processes, builds a release or plays at length. */
const LONG = [
  "test/{chaos,upgrade,long,operations,web/browser}/**/*.test.ts",
  "test/{install,command-line,snapshot-commands,mediawiki-contract}.test.ts",
  "test/scenarios/{failures,operating,mediawiki}.test.ts",
  "test/{languages/tour,properties/scheduled}.test.ts",
];

const SCENARIOS = ["test/scenarios/*.test.ts"];

// `npm test` runs the projects whose names begin with "quick", and `npm run test:long` the others.
export default defineConfig({
  test: {
    projects: [
      {
        extends: true,
        test: {
          name: "quick",
          include: ["{bot,commands,jobs,core,test}/**/*.test.ts"],
          exclude: [...LONG, ...SCENARIOS],
        },
      },
      {
        extends: true,
        test: {
          name: "quick-discord",
          include: SCENARIOS,
          exclude: LONG,
          env: { WIKIRACE_CHATS: "discord" },
        },
      },
      {
        extends: true,
        test: {
          name: "long-slack",
          include: SCENARIOS,
          exclude: LONG,
          env: { WIKIRACE_CHATS: "slack" },
        },
      },
      {
        extends: true,
        test: {
          name: "long",
          include: LONG,
          // Each of these starts several processes of its own.
          maxWorkers: Math.max(2, Math.floor(availableParallelism() / 2)),
          testTimeout: 120_000,
          sequence: { groupOrder: 1 },
        },
      },
    ],
    // Tests start their own Redis. Blank, not unset, so that .env cannot bring the operator's back.
    env: { REDIS_URL: "" },
    testTimeout: 60_000,
    hookTimeout: 60_000,
    expect: { poll: { timeout: 20_000, interval: 25 } },
    // Most tests wait more than they compute, so even two cores have room for three.
    maxWorkers: Math.max(3, availableParallelism() - 1),
    // A worker loads each module once for all its files, so a test must undo what it fakes.
    isolate: false,
    restoreMocks: true,
    unstubEnvs: true,
    unstubGlobals: true,
  },
});
