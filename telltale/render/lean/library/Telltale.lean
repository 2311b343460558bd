import Telltale.Certificates
import Telltale.Diagonals
import Telltale.Rules
import Telltale.Table
import Telltale.Witnesses
