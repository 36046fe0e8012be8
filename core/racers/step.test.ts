import { describe, expect, test } from "vitest";
import { hopOn, manyLinks, sketchTurn } from "../../test/support/hops.ts";
import { ServiceError } from "../service-error.ts";
import { takeHop } from "./step.ts";

/** Ranks links in reading order, for a cent a time. */
function inOrder(strategy = "full", depth = Number.POSITIVE_INFINITY) {
  const asked = [];
  const pick = async ({ links, think }) => {
    asked.push(links);
    await think({ make: async () => ({ costUsd: 0.01 }) });
    const ranking = links.slice(0, depth).map((title, at) => ({ title, p: 0.5 / (at + 1) }));
    return { basis: "probabilities", ranking };
  };
  return { id: "jev", name: "In order", strategy, reserveUsd: 0.01, pick, asked };
}

const went = (from, to, link = to) => ({ from, to, link });

describe("arriving", () => {
  test.each([
    ["the target", "Target", "Target"],
    ["a redirect to the target", "Web proxy", "Proxy server"],
    ["a year", "1984", "1984"],
    ["a list", "List of sovereign states", "List of sovereign states"],
  ])("a direct link to %s costs no model call and no read", async (_, link, target) => {
    const racer = inOrder();
    const redirects = link === target ? {} : { [link]: target };
    const hop = await hopOn(racer, { pages: { Start: ["A", "B", link] }, target, redirects });
    expect(hop).toMatchObject({
      to: target,
      link,
      basis: "direct",
      ranking: [],
      costUsd: 0,
      links: 3,
    });
    expect(hop.reads).toEqual(["Start"]);
    expect(racer.asked).toEqual([]);
  });

  test("first255 asks even then, and keeps a low-value target among the options", async () => {
    const racer = inOrder("first255");
    const hop = await hopOn(racer, { pages: { Start: ["1983", "1984", "A"] }, target: "1984" });
    expect(racer.asked).toEqual([["1984", "A"]]);
    expect(hop).toMatchObject({ to: "1984", basis: "probabilities", reads: ["Start"] });
  });

  test("first255 never sees a 256th link, though it be the target", async () => {
    const racer = inOrder("first255");
    await hopOn(racer, { pages: { Start: ["1999", ...manyLinks(255), "Target"] } });
    expect(racer.asked).toEqual([manyLinks(255)]);
  });
});

describe("what a racer is offered", () => {
  const lowValue = ["List of teas", "Lists of films", "Index of art", "Outline of law"].concat([
    "Timeline of Rome",
    "1984",
    "44 BC",
    "AD 79",
    "Tea (disambiguation)",
    "ISBN (identifier)",
  ]);

  test("no low-value, ambiguous, banned or visited title", async () => {
    const racer = inOrder();
    const kept = ["Star Trek: Voyager", "1. FC Köln", "2001: A Space Odyssey", "Listeria"];
    await hopOn(racer, {
      pages: { A: [...lowValue, "Mercury", "Banned", "Start", "Alias of A", ...kept] },
      ambiguous: ["Mercury"],
      banned: ["Banned"],
      hops: [went("Start", "A", "Alias of A")],
    });
    expect(racer.asked).toEqual([kept]);
  });

  test("low-value titles, when nothing else is left", async () => {
    const racer = inOrder();
    await hopOn(racer, { pages: { Start: lowValue } });
    expect(racer.asked).toEqual([lowValue]);
  });

  test("one link needs no question", async () => {
    const hop = await hopOn(inOrder(), { pages: { Start: ["A"] } });
    expect(hop).toMatchObject({ to: "A", basis: "only", costUsd: 0 });
  });
});

describe("a link that is not a hop", () => {
  const pages = { Here: ["Dud", "Alias of B", "C"] };
  const hops = [went("Start", "Here")];
  test.each([
    ["is missing", { missing: ["Dud"] }],
    ["redirects to a section of this page", { redirects: { Dud: "Here" } }],
    ["redirects to a visited page", { redirects: { Dud: "Start" } }],
    ["redirects to a banned article", { redirects: { Dud: "USA" }, banned: ["USA"] }],
  ])("one that %s gives way to the next best, for no more money", async (_, sketch) => {
    const redirects = { "Alias of B": "B", ...sketch.redirects };
    const hop = await hopOn(inOrder(), { pages, hops, ...sketch, redirects });
    expect(hop).toMatchObject({ from: "Here", to: "B", link: "Alias of B", costUsd: 0.01 });
    expect(hop.ranking[0]).toEqual({ title: "Alias of B", p: 0.25 });
  });

  test("the racer is asked again when its ranking runs out", async () => {
    const racer = inOrder("full", 1);
    const hop = await hopOn(racer, { pages, hops, missing: ["Dud"] });
    expect(racer.asked.at(-1)).toEqual(["Alias of B", "C"]);
    expect(hop.costUsd).toBe(0.02);
  });

  test("a page of nothing but duds is not read to its end", async () => {
    const missing = manyLinks(500);
    const hop = await hopOn(inOrder(), { pages: { Here: missing }, hops, missing });
    expect(hop).toMatchObject({ to: "Start", basis: "dead-end", costUsd: 0.01 });
    expect(hop.reads).toHaveLength(21);
  });
});

test("a racer backs out of dead ends, one page a hop, and is stuck at the start", async () => {
  const pages = { Start: ["A"], A: ["B", "Start"], B: [] };
  const hops = [];
  let step = await takeHop(sketchTurn(inOrder(), { pages, hops }));
  for (; "hop" in step; step = await takeHop(sketchTurn(inOrder(), { pages, hops }))) {
    hops.push(step.hop);
  }
  expect(hops.map(({ to, link }) => link ?? `back to ${to}`)).toEqual([
    "A",
    "B",
    "back to A",
    "back to Start",
  ]);
  expect(step).toEqual({ stop: "stuck", costUsd: 0 });
});

test("a page that fails to load is tried again, without asking the model again", async () => {
  const waits = [];
  const retry = { onWait: ({ service }) => void waits.push(service) };
  const turn = sketchTurn(inOrder(), { pages: { Start: ["A", "B"] }, retry });
  const read = async (title) => {
    if (title === "Start" || waits.length === 2) return turn.read(title);
    throw new ServiceError("Down.", { service: "wiki", transient: true });
  };
  expect(await takeHop({ ...turn, read })).toMatchObject({
    hop: { to: "A", thought: { costUsd: 0.01 } },
  });
  expect(waits).toEqual(["wiki", "wiki"]);
});

test("a call's cost is told even if the hop then fails", async () => {
  const costs = [];
  const turn = sketchTurn(inOrder(), { pages: { Start: ["A", "B"] } });
  const read = async (title) => {
    if (title === "Start") return turn.read(title);
    throw new ServiceError("Refused.", { service: "wiki", transient: false });
  };
  const onCost = ({ costUsd }) => costs.push(costUsd);
  await expect(takeHop({ ...turn, read, onCost })).rejects.toThrow("Refused.");
  expect(costs).toEqual([0.01]);
});
