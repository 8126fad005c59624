import "./ui/tokens.css";
import "./ui/base.css";
import { focusManager, QueryClient, QueryClientProvider, type Query } from "@tanstack/react-query";
import { createRoot } from "react-dom/client";
import { App } from "./frame/app.tsx";
import { CommandProvider } from "./frame/command-provider.tsx";

// A query may read the source, so none repeats unless it says so; and none needs a network.
const queries = new QueryClient({
  defaultOptions: { queries: { retry: false, refetchOnWindowFocus: false, networkMode: "always" } },
});

/** An answer that is already on its way may be older than a change to the file, and would stand in for a new one. */
function isBeingRefreshed({ state, observers }: Query): boolean {
  return state.data !== undefined && observers.some(({ options }) => options.refetchOnWindowFocus === true);
}

// By default only a minimised window counts as away, but a file is changed from the window beside this one.
focusManager.setEventListener((onFocus) => {
  const listener = (): void =>
    void queries.cancelQueries({ predicate: isBeingRefreshed }).then(() => onFocus());
  window.addEventListener("focus", listener);
  return () => window.removeEventListener("focus", listener);
});

const root = document.getElementById("root");
if (!root) throw new Error("index.html has no root element.");

createRoot(root).render(
  <QueryClientProvider client={queries}>
    <CommandProvider>
      <App />
    </CommandProvider>
  </QueryClientProvider>,
);
