require("./patch"); const A = require("./base"); new A().run();
