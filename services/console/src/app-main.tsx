import "./no-eval.ts";
import "./styles/shared.css";
import "./styles/app.css";
import { App } from "./app/app.tsx";
import { takeLinkedKey } from "./app/stored-key.ts";
import { mount } from "./ui/mount.tsx";

mount(<App linkedKey={takeLinkedKey()} />);
