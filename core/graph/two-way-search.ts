/** A graph's links in one direction, between nodes that are numbered from 0. */
interface Adjacency {
  /** Must be cheap: it is asked of every node that a search meets. */
  count(node: number): number;
  read(node: number): Uint32Array;
}

type RouteSearch = (
  start: number,
  target: number,
  banned: readonly number[],
) => number[] | undefined;

/** One end's search: the nodes that it met last, and how many links lead on from them. */
interface Side {
  readonly links: Adjacency;
  readonly mark: number;
  frontier: number[];
  cost: number;
}

/**
 * Finds shortest routes by searching breadth first from both ends, always widening the side that
 * has fewer links to read. So a hub's million links in are hardly ever read, and a target that
 * little leads to is given up at once.
 */
export function twoWaySearch(nodes: number, forward: Adjacency, backward: Adjacency): RouteSearch {
  // Each search takes new marks, so that nothing has to be cleared.
  const marks = new Uint32Array(nodes);
  const cameFrom = new Uint32Array(nodes);
  let lastMark = 0;

  function sideAt(end: number, links: Adjacency): Side {
    marks[end] = ++lastMark;
    cameFrom[end] = end;
    return { links, mark: lastMark, frontier: [end], cost: links.count(end) };
  }

  /** Takes a side one hop further. Gives the link by which it meets the other, if it does. */
  function widen(side: Side, otherMark: number, banMark: number): [number, number] | undefined {
    const { links, mark, frontier } = side;
    side.frontier = [];
    side.cost = 0;
    for (const node of frontier) {
      const neighbours = links.read(node);
      for (let at = 0; at < neighbours.length; at++) {
        const next = neighbours[at] ?? node;
        const seen = marks[next] ?? banMark;
        if (seen === otherMark) return [node, next];
        if (seen >= banMark) continue;
        marks[next] = mark;
        cameFrom[next] = node;
        side.frontier.push(next);
        side.cost += links.count(next);
      }
    }
    return undefined;
  }

  function wayBack(node: number): number[] {
    const way = [node];
    for (let at = node; cameFrom[at] !== at; way.push(at)) at = cameFrom[at] ?? at;
    return way;
  }

  return (start, target, banned) => {
    if (banned.includes(start) || banned.includes(target)) return undefined;
    if (start === target) return [start];
    if (lastMark > 2 ** 30) {
      marks.fill(0);
      lastMark = 0;
    }
    const banMark = ++lastMark;
    for (const node of banned) marks[node] = banMark;
    const [out, back] = [sideAt(start, forward), sideAt(target, backward)];
    while (out.cost > 0 && back.cost > 0) {
      const [side, other] = out.cost <= back.cost ? [out, back] : [back, out];
      // Until now the sides had not met, so the first meeting is as short as any.
      const meeting = widen(side, other.mark, banMark);
      if (!meeting) continue;
      const route = [...wayBack(meeting[0]).reverse(), ...wayBack(meeting[1])];
      return side === out ? route : route.reverse();
    }
    return undefined;
  };
}
