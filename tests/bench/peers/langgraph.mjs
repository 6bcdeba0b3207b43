import { Annotation, Command, END, interrupt, START, StateGraph } from "@langchain/langgraph";
import { PostgresSaver } from "@langchain/langgraph-checkpoint-postgres";

/** The whole graph in one process, with each step saved before the next begins. */
export async function open({ url, steps, writeText }) {
  const checkpointer = PostgresSaver.fromConnString(url);
  await checkpointer.setup();

  const texts = Annotation({ reducer: (all, more) => all.concat(more), default: () => [] });
  const work = Array.from({ length: steps }, (_, at) => [
    `step_${at}`,
    async () => ({ texts: [await writeText()] }),
  ]);
  const pause = ["pause", () => (interrupt("Approve?"), {})];
  const graph = new StateGraph(Annotation.Root({ texts }))
    .addSequence(work.toSpliced(-1, 0, pause))
    .addEdge(START, work[0][0])
    .addEdge(work.at(-1)[0], END)
    .compile({ checkpointer });
  const configOf = (thread_id) => ({ configurable: { thread_id }, durability: "sync" });

  return {
    park: (id) => graph.invoke({ texts: [] }, configOf(id)),
    async finish(id) {
      const resume = new Command({ resume: { approved: true } });
      return (await graph.invoke(resume, configOf(id))).texts.length;
    },
  };
}
