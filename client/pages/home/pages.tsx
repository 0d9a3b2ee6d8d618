export { HomePage } from "./home-page.tsx";
export { ProjectPage } from "./project-page.tsx";
