import { useCallback, useEffect, useState, type ReactElement, type ReactNode } from "react";
import { NoticeContext } from "../state/use-notice.ts";

const SHOWN_MS = 2500;
const READING_MS_PER_CHARACTER = 40;

export function NoticeProvider({ children }: { children: ReactNode }): ReactElement {
  // An object, so that the same words again restart the clock.
  const [notice, setNotice] = useState<{ message: string }>();
  const show = useCallback((message: string) => setNotice({ message }), []);

  useEffect(() => {
    if (!notice) return;
    const timer = setTimeout(
      () => setNotice(undefined),
      SHOWN_MS + notice.message.length * READING_MS_PER_CHARACTER,
    );
    return () => clearTimeout(timer);
  }, [notice]);

  return (
    <NoticeContext value={show}>
      {children}
      <div className="notice-area" role="status" aria-live="polite">
        {notice && <p className="notice">{notice.message}</p>}
      </div>
    </NoticeContext>
  );
}
