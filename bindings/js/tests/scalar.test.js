import { testAgainstCpp } from "./same-as-cpp.js";

await testAgainstCpp("scalar");
