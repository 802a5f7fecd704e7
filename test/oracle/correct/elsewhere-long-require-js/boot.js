module.exports = function boot(v) {
  // unrelated work
  require("./config").value = v;
};
