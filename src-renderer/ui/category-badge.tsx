import type { ReactElement } from "react";
import type { Category } from "../../src-shared/schema/scalar.ts";
import { Braces, Clock } from "lucide-react";
import "./category-badge.css";

const FACES: Record<Category, ReactElement | string> = {
  number: "123",
  text: "Abc",
  time: <Clock size={11} strokeWidth={2.6} aria-hidden />,
  boolean: "T/F",
  other: <Braces size={11} strokeWidth={2.6} aria-hidden />,
};

export function CategoryBadge({ category }: { category: Category }): ReactElement {
  return (
    <span
      className="category-badge"
      data-category={category}
      role="img"
      aria-label={category}
      title={category}
    >
      {FACES[category]}
    </span>
  );
}
