import "./no-eval.ts";
import "./styles/shared.css";
import { ReviewPage } from "./review/review-page.tsx";
import { mount } from "./ui/mount.tsx";

mount(<ReviewPage />);
