import { X } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import { firstClick } from "./first-click.ts";
import "./controls.css";

interface ChipProps {
  children: ReactNode;
  tone?: "accent" | "clean" | "neutral";
  onClick?: () => void;
  onRemove?: () => void;
  removeLabel?: string;
}

export function Chip({ children, tone = "accent", onClick, onRemove, removeLabel }: ChipProps): ReactElement {
  const text = typeof children === "string" ? children : undefined;
  return (
    <span className="chip" data-tone={tone} title={text}>
      {onClick ? (
        <button type="button" className="truncated" onClick={onClick}>
          {children}
        </button>
      ) : (
        <span className="truncated">{children}</span>
      )}
      {onRemove && (
        <button
          type="button"
          className="chip-remove"
          aria-label={removeLabel ?? `Remove ${text ?? ""}`}
          onClick={firstClick(onRemove)}
        >
          <X size={12} />
        </button>
      )}
    </span>
  );
}
