import { readFileSync } from "node:fs";
import { join } from "node:path";
import { app, screen, type BrowserWindow, type Rectangle } from "electron";
import writeFileAtomic from "write-file-atomic";
import { z } from "zod";

const CASCADE = 28;
const FIRST_SIZE = { width: 1280, height: 820 };
const placeSchema = z.object({
  x: z.int32(),
  y: z.int32(),
  width: z.int32().min(1),
  height: z.int32().min(1),
  maximized: z.boolean().optional(),
});

export type WindowPlace = Partial<z.infer<typeof placeSchema>>;

function placeFile(): string {
  return join(app.getPath("userData"), "place.json");
}

/** A step down from the window in front or, for the first, where the last one was closed. */
export function nextPlace(front: BrowserWindow | undefined): WindowPlace {
  if (front) {
    const bounds = front.getNormalBounds();
    return onScreen({ ...bounds, x: bounds.x + CASCADE, y: bounds.y + CASCADE });
  }
  try {
    const { maximized, ...bounds } = placeSchema.parse(JSON.parse(readFileSync(placeFile(), "utf8")));
    return { ...onScreen(bounds), maximized };
  } catch {
    return FIRST_SIZE;
  }
}

export function rememberPlace(window: BrowserWindow): void {
  const place = { ...window.getNormalBounds(), maximized: window.isMaximized() };
  try {
    writeFileAtomic.sync(placeFile(), JSON.stringify(place));
  } catch (error) {
    // A folder that cannot be written must not keep a window open.
    console.error(error);
  }
}

/** The screen that a window was on may be gone, or smaller. */
function onScreen(bounds: Rectangle): Rectangle {
  const area = screen.getDisplayMatching(bounds).workArea;
  const width = Math.min(bounds.width, area.width);
  const height = Math.min(bounds.height, area.height);
  return {
    width,
    height,
    x: Math.max(area.x, Math.min(bounds.x, area.x + area.width - width)),
    y: Math.max(area.y, Math.min(bounds.y, area.y + area.height - height)),
  };
}
