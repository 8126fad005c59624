export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

const LEAST_HEIGHT = 2;

/** Where upright bars stand in a frame. One stray row among millions still shows, and an empty bin does not. */
export function barBoxes(sizes: readonly number[], width: number, height: number, full: number): Box[] {
  const step = width / sizes.length;
  return sizes.map((size, index) => {
    const tall = size > 0 ? Math.max(LEAST_HEIGHT, (height * size) / full) : 0;
    return { x: index * step, y: height - tall, width: step - Math.min(1, step / 5), height: tall };
  });
}
