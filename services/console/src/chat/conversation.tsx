import type { Thread } from "@tripmate/contracts";
import { useEffect, useRef } from "react";
import { textOf, type StreamedText } from "./streamed-text.ts";
import { Turn } from "./turn.tsx";

/** A reader this close to the end is taken to be following along. */
const NEAR_END_PIXELS = 120;

/** Keeps the end in view as an element grows, unless the reader has scrolled back. */
function useFollowEnd() {
  const element = useRef<HTMLOListElement>(null);
  useEffect(() => {
    const page = document.documentElement;
    let heightBefore = 0;
    const observer = new ResizeObserver(() => {
      const following = scrollY + innerHeight >= heightBefore - NEAR_END_PIXELS;
      heightBefore = page.scrollHeight;
      if (following) scrollTo({ top: heightBefore });
    });
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, []);
  return element;
}

export function Conversation({ thread, streamed }: { thread: Thread; streamed: StreamedText }) {
  const { messages, status, waiting } = thread;
  const questions = messages.filter(({ role }) => role === "user");
  return (
    <ol ref={useFollowEnd()} className="turns" aria-live="polite" aria-busy={status === "running"}>
      {questions.map((question) => (
        <Turn
          key={question.turn}
          question={question}
          answer={messages.find(({ role, turn }) => role !== "user" && turn === question.turn)}
          streamed={streamed.turn === question.turn ? textOf(streamed) : ""}
          waiting={waiting}
        />
      ))}
    </ol>
  );
}
