import {A} from "./base";
import {Mix} from "./mix";
class App extends Mix(A) {} await new App().run();
