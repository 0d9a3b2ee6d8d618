// The pages that list maps. A map's link does not load their code.
import { fromLater } from "../../from-later.tsx";

export const HomePage = fromLater("HomePage");
export const ProjectPage = fromLater("ProjectPage");
