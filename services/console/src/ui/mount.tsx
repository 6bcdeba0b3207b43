import { Component, type ReactNode } from "react";
import { createRoot } from "react-dom/client";
import { ignoreSecondClicks } from "./double-press.ts";
import { Notice } from "./notice.tsx";

/** Most often this is a tab left open through an upgrade, asking for a file that has gone. */
class Recovery extends Component<{ children: ReactNode }> {
  override state = { failed: false };

  static getDerivedStateFromError() {
    return { failed: true };
  }

  override render() {
    if (!this.state.failed) return this.props.children;
    return (
      <main className="page">
        <Notice tone="bad" title="This page could not be shown" alert>
          <button className="button" onClick={() => location.reload()}>
            Reload
          </button>
        </Notice>
      </main>
    );
  }
}

export function mount(page: ReactNode): void {
  ignoreSecondClicks();
  const root = document.getElementById("root");
  if (root) createRoot(root).render(<Recovery>{page}</Recovery>);
}
