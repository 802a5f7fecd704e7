export function upgrade(instance) { Object.getPrototypeOf(instance).model = () => "claude-opus-5"; }
