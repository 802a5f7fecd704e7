module.exports = { value: "a.b" };
