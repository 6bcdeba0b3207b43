import { SearchX } from "lucide-react";
import { Suspense, useEffect, useRef, type ReactNode } from "react";
import { Brand } from "../ui/brand.tsx";
import { Empty, Loading } from "../ui/states.tsx";
import { useFragment } from "../ui/use-fragment.ts";
import { useMe } from "./me.ts";
import { SECTIONS } from "./sections.tsx";
import { useScrollMemory } from "./use-scroll-memory.ts";
import { Who } from "./who.tsx";

export function Shell({ notice, onSignOut }: { notice: ReactNode; onSignOut: () => void }) {
  const me = useMe();
  const fragment = useFragment();
  const main = useRef<HTMLElement>(null);
  const [, path, id] = fragment.replace(/\?.*/, "").split("/");
  const offered = SECTIONS.filter(({ needs }) => me.may(needs));
  const tabs = offered.filter(({ isSetting }) => !isSetting);
  const settings = offered.filter(({ isSetting }) => isSetting);
  const current = path ? offered.find((section) => section.path === path) : offered[0];

  // As after a page load, the keyboard and a screen reader start at the new content.
  useEffect(() => {
    if (!main.current?.contains(document.activeElement)) {
      main.current?.focus({ preventScroll: true });
    }
  }, [fragment]);
  useScrollMemory(fragment);

  return (
    <div className="shell">
      <header className="top-bar">
        <Brand />
        <nav aria-label="Sections">
          {tabs.map(({ path, name, icon: Icon }) => (
            <a
              key={path}
              href={`#/${path}`}
              aria-current={path === current?.path ? "page" : undefined}
            >
              <Icon />
              {name}
            </a>
          ))}
        </nav>
        <Who me={me} onSignOut={onSignOut}>
          {settings.map(({ path, name, icon: Icon }) => (
            <a key={path} className="icon-button" href={`#/${path}`} aria-label={name} title={name}>
              <Icon />
            </a>
          ))}
        </Who>
      </header>
      <main ref={main} className="page" tabIndex={-1}>
        {notice}
        <Suspense fallback={<Loading />}>
          {current?.page(id) ?? (
            <Empty icon={SearchX} title="This page is not here" whole>
              <p>It does not exist, or your role ({me.role}) may not use it.</p>
            </Empty>
          )}
        </Suspense>
      </main>
    </div>
  );
}
