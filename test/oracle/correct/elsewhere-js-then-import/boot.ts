export const go = () => import("./config").then(m => { m.cfg.model = "claude-sonnet-4-6"; });
