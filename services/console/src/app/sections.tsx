import type { MAY } from "@tripmate/contracts";
import {
  Activity,
  ChartColumn,
  Inbox,
  MessagesSquare,
  Palette,
  Plus,
  Route,
  Scale,
  type LucideIcon,
} from "lucide-react";
import { lazy, type ReactNode } from "react";
import { ApprovalPage } from "../approvals/approval-page.tsx";
import { InboxPage } from "../approvals/inbox-page.tsx";
import { PolicyPage } from "../policy/policy-page.tsx";
import { QueuesPage } from "../queues/queues-page.tsx";
import { ReportPage } from "../report/report-page.tsx";
import { NewTripPage } from "../runs/new-trip-page.tsx";
import { RunListPage } from "../runs/run-list-page.tsx";
import { RunPage } from "../runs/run-page.tsx";
import { BrandingPage } from "../sharing/branding-page.tsx";

interface Section {
  /** The section is at `#/PATH`, and one of its items at `#/PATH/ID`. */
  path: string;
  name: string;
  icon: LucideIcon;
  needs: keyof typeof MAY;
  /** Reached by its icon in the top bar, since a phone has no room for another tab. */
  isSetting?: true;
  page: (id: string | undefined) => ReactNode;
}

// Only the chat needs the Markdown renderer.
const ChatPage = lazy(async () => ({ default: (await import("../chat/chat-page.tsx")).ChatPage }));

/** A key starts in the first one that it may use. */
export const SECTIONS: Section[] = [
  { path: "new", name: "New trip", icon: Plus, needs: "submit", page: () => <NewTripPage /> },
  {
    path: "approvals",
    name: "Approvals",
    icon: Inbox,
    needs: "approve",
    page: (id) => (id ? <ApprovalPage key={id} id={id} /> : <InboxPage />),
  },
  {
    path: "runs",
    name: "Runs",
    icon: Route,
    needs: "read",
    page: (id) => (id ? <RunPage key={id} id={id} /> : <RunListPage />),
  },
  {
    path: "report",
    name: "Report",
    icon: ChartColumn,
    needs: "administer",
    page: () => <ReportPage />,
  },
  {
    path: "chat",
    name: "Assistant",
    icon: MessagesSquare,
    needs: "submit",
    page: (id) => <ChatPage id={id} />,
  },
  { path: "policy", name: "Policy", icon: Scale, needs: "administer", page: () => <PolicyPage /> },
  { path: "queues", name: "Queues", icon: Activity, needs: "operate", page: () => <QueuesPage /> },
  {
    path: "branding",
    name: "Branding",
    icon: Palette,
    needs: "administer",
    isSetting: true,
    page: () => <BrandingPage />,
  },
];
