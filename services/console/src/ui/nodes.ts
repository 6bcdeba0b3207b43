import type { TripNode } from "@tripmate/contracts";
import {
  BedDouble,
  CalendarDays,
  CloudSun,
  FileCheck,
  MessageCircleQuestion,
  Plane,
  ShieldCheck,
  UserCheck,
  Wallet,
  type LucideIcon,
} from "lucide-react";

/** How each step of a run is shown. */
export const NODES: Record<TripNode, { name: string; icon: LucideIcon }> = {
  supervisor_agent: { name: "Supervisor", icon: ShieldCheck },
  human_input: { name: "Question", icon: MessageCircleQuestion },
  flight_agent: { name: "Flights", icon: Plane },
  hotel_agent: { name: "Hotels", icon: BedDouble },
  weather_agent: { name: "Weather", icon: CloudSun },
  budget_agent: { name: "Budget", icon: Wallet },
  itinerary_agent: { name: "Itinerary", icon: CalendarDays },
  human_approval: { name: "Approval", icon: UserCheck },
  final_agent: { name: "Final plan", icon: FileCheck },
};
