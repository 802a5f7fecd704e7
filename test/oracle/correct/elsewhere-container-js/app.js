import { items } from "./state.js";
export const app = { services: { items } };
