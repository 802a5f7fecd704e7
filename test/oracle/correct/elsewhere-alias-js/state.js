export const conf = { items: [] };
