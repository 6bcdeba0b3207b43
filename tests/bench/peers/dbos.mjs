import { DBOS } from "@dbos-inc/dbos-sdk";

/** A workflow of seven steps, paused by `recv`. It tells the driver in-process, at no cost. */
export async function open({ url, steps, writeText }) {
  const onParked = new Map();
  const handles = new Map();
  const step = DBOS.registerStep(() => writeText(), { name: "step" });
  const workflow = DBOS.registerWorkflow(
    async () => {
      const texts = [];
      while (texts.length < steps - 1) texts.push(await step());
      const decision = DBOS.recv("decision", 86_400);
      onParked.get(DBOS.workflowID)();
      onParked.delete(DBOS.workflowID);
      await decision;
      texts.push(await step());
      return texts.length;
    },
    { name: "chain" },
  );
  DBOS.setConfig({ name: "bench", systemDatabaseUrl: url, logLevel: "error" });
  await DBOS.launch();

  return {
    async park(id) {
      const parked = new Promise((resolve) => onParked.set(id, resolve));
      handles.set(id, await DBOS.startWorkflow(workflow, { workflowID: id })());
      await parked;
    },
    async finish(id) {
      const handle = handles.get(id);
      handles.delete(id);
      await DBOS.send(id, { approved: true }, "decision");
      return handle.getResult();
    },
  };
}
