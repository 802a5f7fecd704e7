const A = require("./base"); A.prototype.model = () => "claude-sonnet-4-6";
