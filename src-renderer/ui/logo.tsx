import type { ReactElement } from "react";

export function Logo({ size }: { size: number }): ReactElement {
  return (
    <svg width={size} height={size} viewBox="0 0 24 24" aria-hidden>
      <rect width="24" height="24" rx="6" fill="var(--accent)" />
      <g fill="none" stroke="var(--on-accent)" strokeWidth="2" strokeLinecap="round" strokeLinejoin="round">
        <path d="M6 7h12M6 12h5M6 17h3" opacity="0.6" />
        <path d="m12.5 15.5 2 2 4-5.5" />
      </g>
    </svg>
  );
}
