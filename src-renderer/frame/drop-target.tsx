import { useEffect, useState, type ReactElement } from "react";

/** Takes files dropped anywhere on the window. */
export function DropTarget(): ReactElement | null {
  const [hovering, setHovering] = useState(false);

  useEffect(() => {
    const listening = new AbortController();
    const options = { signal: listening.signal };

    function onDragOver(event: DragEvent): void {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      setHovering(true);
    }

    function onDrop(event: DragEvent): void {
      setHovering(false);
      if (!event.dataTransfer?.files.length) return;
      event.preventDefault();
      window.assay.openDropped([...event.dataTransfer.files]);
    }

    window.addEventListener("dragover", onDragOver, options);
    window.addEventListener(
      "dragleave",
      (event) => setHovering((was) => was && event.relatedTarget !== null),
      options,
    );
    window.addEventListener("drop", onDrop, options);
    return () => listening.abort();
  }, []);

  return hovering ? <div className="drop-target">Drop to open</div> : null;
}
