import Telltale.Definitions
