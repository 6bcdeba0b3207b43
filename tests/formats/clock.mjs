// Preloaded into a fleet's processes. It moves their clock by the `offset` in its own URL.
const offset = Number(new URL(import.meta.url).searchParams.get("offset"));
const realNow = Date.now;

Date.now = () => realNow() + offset;
globalThis.Date = new Proxy(Date, {
  construct: (target, args, subclass) =>
    Reflect.construct(target, args.length > 0 ? args : [Date.now()], subclass),
});
