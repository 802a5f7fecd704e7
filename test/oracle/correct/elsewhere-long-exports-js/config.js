exports.value = "a.b";
exports.load = function (v) {
  // unrelated work
  exports.value = v;
};
