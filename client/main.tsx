import { startTooltips } from "./controls/tooltip.tsx";

startTooltips();
