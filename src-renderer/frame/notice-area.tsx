import { useEffect, type ReactElement } from "react";
import { useWindow } from "../state/use-window.ts";

const SHOWN_MS = 2500;
const READING_MS_PER_CHARACTER = 40;

export function NoticeArea(): ReactElement {
  const [{ notice }, dispatch] = useWindow();
  useEffect(() => {
    if (!notice) return;
    const shownMs = SHOWN_MS + notice.message.length * READING_MS_PER_CHARACTER;
    const timer = setTimeout(() => dispatch({ type: "notice-expired" }), shownMs);
    return () => clearTimeout(timer);
  }, [notice, dispatch]);

  return (
    <div className="notice-area" role="status" aria-live="polite">
      {notice && <p className="notice">{notice.message}</p>}
    </div>
  );
}
