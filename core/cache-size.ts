/**
 * The bound of a large LRUCache that takes memory only as it fills. With `max`, every process would
 * set aside 3 MB for each 100,000 entries at start-up, whether or not it ever used the cache.
 */
export function growsTo(entries: number): { maxSize: number; sizeCalculation: () => number } {
  return { maxSize: entries, sizeCalculation: () => 1 };
}
