export { betaCard } from "./beta-card";
export { type CardContext, mainPlatform } from "./context";
export { definitionCard } from "./definition-card";
export { fieldCard } from "./field-card";
export { modelCard } from "./model-card";
export { factsLine, toolCard, toolGlance } from "./tool-card";
