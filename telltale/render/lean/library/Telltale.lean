import Telltale.Table
