/** A page on the map. Stops stand one under another, each on the track of its first route. */
export interface MapStop {
  readonly title: string;
  readonly track: number;
  /** The routes that call here, by their position in the input. */
  readonly routes: readonly number[];
}

/** One hop, between two stops' positions. It passes the stops between them on `track`. */
export interface Leg {
  readonly from: number;
  readonly to: number;
  readonly track: number;
}

export interface RouteMap {
  readonly stops: readonly MapStop[];
  /** Each route's legs. */
  readonly lines: readonly (readonly Leg[])[];
  readonly tracks: number;
}

interface Station {
  readonly title: string;
  readonly routes: number[];
  /** The stations that a route comes here from. */
  readonly after: Station[];
}

/**
 * Lays out routes that share a start, so that they meet at the pages that they share. Every line
 * runs downwards: a page that a route comes back to, or takes out of turn, gets a second stop.
 */
export function routeMap(routes: readonly (readonly string[])[], target: string): RouteMap {
  const stations: Station[] = [{ title: target, routes: [], after: [] }];
  const calls = routes.map((route, i) => {
    let last = -1;
    return route.map((title) => {
      const met = stations.find((station, at) => at > last && station.title === title);
      const station = met ?? { title, routes: [], after: [] };
      station.after.push(...stations.slice(last, last + 1));
      if (!met) stations.splice(last + 1, 0, station);
      station.routes.push(i);
      last = stations.indexOf(station);
      return station;
    });
  });

  // Hop by hop, so that the routes advance side by side. The target stays last.
  const depths = new Map<Station, number>();
  const depthOf = (station: Station): number => depths.get(station) ?? 0;
  for (const station of stations) {
    const depth = Math.max(0, ...station.after.map(depthOf)) + 1;
    depths.set(station, station.title === target ? Infinity : depth);
  }
  stations.sort((a, b) => depthOf(a) - depthOf(b));

  // A route gets a track only once it leaves the others, so that equal routes run as one.
  const tracks = new Map<number, number>();
  const trackOf = (route: number): number => {
    if (!tracks.has(route)) tracks.set(route, tracks.size);
    return tracks.get(route) ?? 0;
  };
  const legs = new Map<string, Leg>();
  const lines = calls.map((called, route) => {
    const positions = called.map((station) => stations.indexOf(station));
    return positions.slice(1).map((to, i) => {
      const from = positions[i] ?? 0;
      const leg = legs.get(`${from}-${to}`) ?? { from, to, track: trackOf(route) };
      legs.set(`${from}-${to}`, leg);
      return leg;
    });
  });
  const stops = stations.map(({ title, routes: calling }) => ({
    title,
    routes: calling,
    track: trackOf(calling[0] ?? 0),
  }));
  return { stops, lines, tracks: tracks.size };
}
